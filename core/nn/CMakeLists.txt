# The only target that sees LibTorch. It does not see Qt, whose macros clash with LibTorch's headers.
set(ADS_TORCH_WHEEL "" CACHE PATH "The folder of an installed `torch` package, to use its LibTorch")
add_library(ads_torch INTERFACE)
if(ADS_TORCH_WHEEL)
  # Its own CMake package would ask for CUDA's compiler, though nothing here is compiled with it.
  target_include_directories(ads_torch SYSTEM INTERFACE ${ADS_TORCH_WHEEL}/include
                             ${ADS_TORCH_WHEEL}/include/torch/csrc/api/include)
  # Nothing of libtorch.so is called, but it loads the CUDA backend.
  target_link_libraries(ads_torch INTERFACE
    -Wl,--no-as-needed ${ADS_TORCH_WHEEL}/lib/libtorch.so -Wl,--as-needed
    ${ADS_TORCH_WHEEL}/lib/libtorch_cpu.so ${ADS_TORCH_WHEEL}/lib/libc10.so)
else()
  if(Torch_DIR)
    # Or its package would take its libraries from the system's LibTorch, where there is one.
    cmake_path(SET torch_prefix NORMALIZE "${Torch_DIR}/../../..")
    list(PREPEND CMAKE_PREFIX_PATH ${torch_prefix})
  endif()
  find_package(Torch REQUIRED)
  target_link_libraries(ads_torch INTERFACE ${TORCH_LIBRARIES})
endif()

file(GLOB nn_sources CONFIGURE_DEPENDS *.cpp cpu/packed_*.cpp)
add_library(ads_nn SHARED ${nn_sources})
set_target_properties(ads_nn PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/ads
                                        INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(ads_nn PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ads_nn PUBLIC opencv_core PRIVATE opencv_imgproc ads_torch)

# The kernels, as the table k`name`Kernels, for the instructions that the other arguments allow.
function(ads_add_kernels name)
  string(TOLOWER ads_kernels_${name} target)
  add_library(${target} OBJECT cpu/kernels.cpp)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE ADS_KERNELS=k${name}Kernels)
  target_compile_options(${target} PRIVATE -O2 -ffp-contract=fast ${ARGN})
  target_link_libraries(ads_nn PRIVATE ${target})
endfunction()
ads_add_kernels(Portable)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  ads_add_kernels(Avx2 -mavx2 -mfma)
  ads_add_kernels(Avx512 -mavx512bw -mfma)
  ads_add_kernels(Vnni -mavx512bw -mavx512vnni -mfma)
endif()
