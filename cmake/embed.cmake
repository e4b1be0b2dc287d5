# tabiya_embed(TARGET NAME FILE...) writes NAME.inc, a comma-separated string literal per file, so
# that the binary needs no file from the checkout.
function(tabiya_embed target name)
  set(literals "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND literals "R\"embedded(${text})embedded\",\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  file(WRITE ${directory}/${name}.new "${literals}")
  file(COPY_FILE ${directory}/${name}.new ${directory}/${name}.inc ONLY_IF_DIFFERENT)
  target_include_directories(${target} PRIVATE ${directory})
endfunction()
