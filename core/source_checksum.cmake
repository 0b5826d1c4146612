# Writes OUTPUT, which defines kSourceChecksum from the files that the file SOURCES lists.
file(STRINGS ${SOURCES} paths)
foreach(path IN LISTS paths)
  file(SHA256 ${path} checksum)
  string(APPEND all ${checksum})
endforeach()
string(SHA256 all ${all})
file(WRITE ${OUTPUT}
     "#include \"core/base/version.h\"\nconst char* const ads::kSourceChecksum = \"${all}\";\n")
