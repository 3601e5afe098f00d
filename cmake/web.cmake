# The target `web` builds the IDE's pages into ide/web/dist, where the program looks for them.
# The script and styles of the HTML reports are among them.
if(NOT JALAD_WEB)
  return()
endif()
find_program(NPM npm)
if(NOT NPM)
  message(WARNING "Without npm the IDE's pages are not built, and 'jalad ide' will not start.")
  return()
endif()

set(web ${PROJECT_SOURCE_DIR}/ide/web)
add_custom_command(
  OUTPUT ${web}/node_modules/.package-lock.json
  COMMAND ${NPM} ci --loglevel error
  DEPENDS ${web}/package-lock.json
  WORKING_DIRECTORY ${web}
  COMMENT "Installing the IDE's packages")

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web}/src/* ${web}/public/*)
add_custom_command(
  OUTPUT ${web}/dist/index.html ${web}/dist/report.js
  COMMAND ${NPM} run --silent build
  DEPENDS ${web}/node_modules/.package-lock.json ${web}/index.html ${web}/vite.config.js
          ${web_sources}
  WORKING_DIRECTORY ${web}
  COMMENT "Building the IDE's pages")
add_custom_target(web ALL DEPENDS ${web}/dist/index.html ${web}/dist/report.js)
