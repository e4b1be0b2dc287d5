# Bundles the explorer into main.js and main.css, which cli/explorer/files.cc takes in.
find_program(NPM npm REQUIRED)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(installed ${here}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${installed}
  COMMAND ${NPM} ci --ignore-scripts --loglevel error
  DEPENDS package-lock.json
  WORKING_DIRECTORY ${here})

file(GLOB protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/tabiya/v1/*.proto)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
add_custom_command(
  OUTPUT main.js main.css
  COMMAND ${CMAKE_COMMAND} -E make_directory generated
  COMMAND protobuf::protoc --proto_path ${PROJECT_SOURCE_DIR}/proto
          --plugin=node_modules/.bin/protoc-gen-es --es_out generated --es_opt target=ts ${protos}
  COMMAND node_modules/.bin/esbuild src/main.tsx --bundle --minify --log-level=warning
          --outdir=${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${installed} ${protos} ${sources} tsconfig.json
  WORKING_DIRECTORY ${here}
  VERBATIM)
add_custom_target(tabiya_web DEPENDS main.js main.css)
