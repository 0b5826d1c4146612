# What is installed, and the Debian package of it. The folders are fixed, since the program and the
# library find the networks at ../lib/ads, and the features at ../share/ads, under any prefix.
include(CMakePackageConfigHelpers)

set(CPACK_PACKAGE_CONTACT "The ADS project <ads@ads.invalid>" CACHE STRING "The package's maintainer")
set(root ${PROJECT_SOURCE_DIR})
set(desktop ${root}/resources/desktop/org.align_deform_subtract.ads)

install(TARGETS ads RUNTIME DESTINATION bin)
install(TARGETS ads_nn LIBRARY DESTINATION lib/ads)
install(FILES ${root}/models/features.safetensors DESTINATION share/ads)
install(FILES ${desktop}.desktop DESTINATION share/applications)
install(FILES ${desktop}.metainfo.xml DESTINATION share/metainfo)
install(FILES ${root}/resources/desktop/ads.xml DESTINATION share/mime/packages)
install(FILES ${root}/resources/icons/ads.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${root}/README.md ${root}/CHANGELOG.md ${root}/LICENSE debian/copyright DESTINATION share/doc/ads)
install(FILES debian/lintian-overrides DESTINATION share/lintian/overrides RENAME ads)
install(DIRECTORY ${root}/docs DESTINATION share/doc/ads
        PATTERN "*.in" EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ${root}/models DESTINATION share/doc/ads
        FILES_MATCHING PATTERN "*.md" PATTERN "*.json" PATTERN __pycache__ EXCLUDE)

install(TARGETS ads_api EXPORT ads LIBRARY DESTINATION lib FILE_SET HEADERS DESTINATION include)
install(EXPORT ads NAMESPACE ads:: FILE ads-config.cmake DESTINATION lib/cmake/ads)
write_basic_package_version_file(ads-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ads-config-version.cmake DESTINATION lib/cmake/ads)

# Fills in `template`, NAME.in, and installs it as NAME.gz.
function(ads_install_compressed template destination)
  cmake_path(GET template STEM LAST_ONLY name)
  string(TIMESTAMP build_date "%a, %d %b %Y %H:%M:%S +0000" UTC)
  configure_file(${template} ${name} @ONLY)
  execute_process(COMMAND gzip -9nf ${CMAKE_CURRENT_BINARY_DIR}/${name} COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz DESTINATION ${destination})
endfunction()
ads_install_compressed(${root}/docs/ads.1.in share/man/man1)
ads_install_compressed(debian/changelog.in share/doc/ads)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "explains how the objects in two images differ")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "ADS aligns the object in one image to that in another, deforms it and
subtracts, and so measures pose, shape and appearance apart. It has a window,
a command line and a C++ library, and downloads its model on first use.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
file(STRINGS runtime-packages.txt runtime_packages REGEX "^[^#]")
list(JOIN runtime_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qt6-wayland)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_PROVIDES "libads1 (= ${PROJECT_VERSION}), libads-dev (= ${PROJECT_VERSION})")
file(CONFIGURE OUTPUT shlibs CONTENT "libads 1 ads (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/triggers
    ${CMAKE_CURRENT_BINARY_DIR}/shlibs)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/drop_scripts.cmake)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
