# bin/seeit, the manual and the licences. With SEEIT_BUNDLE, on Linux, also the libraries, so that it runs
# wherever it is put.
set(SEEIT_BUNDLE "" CACHE PATH "A conda environment whose libraries are installed with the program")

install(TARGETS seeit DESTINATION bin)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/seeit)
install(DIRECTORY docs deploy DESTINATION share/doc/seeit)
install(DIRECTORY ${PROJECT_BINARY_DIR}/site DESTINATION share/seeit OPTIONAL)

if(LINUX)
  set(bundle ${SEEIT_BUNDLE})
endif()
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${NODE}]] [[${PROJECT_SOURCE_DIR}/scripts/install/finish.ts]]
  \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\" [[${bundle}]])")

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
string(TOLOWER "seeit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
include(CPack)
