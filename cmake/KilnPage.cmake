include_guard(GLOBAL)
cmake_policy(VERSION 3.21...3.31)

# Sets `variable` to `text` as a JSON string.
function(_kiln_quote variable text)
  string(REGEX REPLACE "[\\\"]" "\\\\\\0" text "${text}")
  string(REGEX REPLACE "[\t\r\n]" " " text "${text}")
  set(${variable} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Has kiln_add_page's target copy `source` to `name` in its folder, and adds that to `names`.
function(_kiln_add_to_page target folder source name)
  if(name IN_LIST names)
    message(FATAL_ERROR "kiln_add_page: the page of ${target} already has a ${name}")
  endif()
  add_custom_command(
    OUTPUT "${folder}/${name}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${source}" "${folder}/${name}"
    DEPENDS "${source}"
    COMMENT "Copying ${name} to the page of ${target}"
    VERBATIM)
  target_sources(${target}_page PRIVATE "${folder}/${name}")
  set(names ${names} "${name}" PARENT_SCOPE)
endfunction()

# kiln_add_page(<target> [FOLDER <folder>] [TITLE <text>] [HINT <text>] [FILES <file>...])
#
# Under Emscripten, builds the program <target> into FOLDER, with a page that loads FILES and runs
# it. Each is a name from kiln_add_catalogue, a file or a folder. See docs/web.md.
function(kiln_add_page target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER;TITLE;HINT" "FILES")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "kiln_add_page: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT EMSCRIPTEN)
    message(FATAL_ERROR "kiln_add_page needs Emscripten: configure with `emcmake cmake`")
  endif()
  if(NOT DEFINED arg_FOLDER)
    set(arg_FOLDER page)
  endif()
  if(NOT DEFINED arg_TITLE)
    set(arg_TITLE ${target})
  endif()
  cmake_path(ABSOLUTE_PATH arg_FOLDER BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME game SUFFIX .js RUNTIME_OUTPUT_DIRECTORY "${arg_FOLDER}")
  target_link_options(${target} PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME
    -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,callMain)
  add_custom_target(${target}_page)
  add_dependencies(${target} ${target}_page)

  set(names game.js game.wasm page.json)
  file(GLOB sources CONFIGURE_DEPENDS "${Kiln_DATA_DIR}/web/page/*")
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    _kiln_add_to_page(${target} "${arg_FOLDER}" "${source}" "${name}")
  endforeach()

  set(quoted "")
  foreach(file IN LISTS arg_FILES)
    if(TARGET "${file}_bake")
      add_dependencies(${target}_page ${file}_bake)
      get_target_property(file ${file} KILN_CATALOGUE)
    endif()
    get_filename_component(file "${file}" ABSOLUTE)
    cmake_path(GET file PARENT_PATH parent)
    set(sources "${file}")
    if(IS_DIRECTORY "${file}")
      file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${file}/*")
    endif()
    foreach(source IN LISTS sources)
      file(RELATIVE_PATH name "${parent}" "${source}")
      if(NOT name MATCHES "(^|/)\\.") # Hosts do not serve hidden files.
        _kiln_add_to_page(${target} "${arg_FOLDER}" "${source}" "${name}")
        _kiln_quote(name "${name}")
        list(APPEND quoted "${name}")
      endif()
    endforeach()
  endforeach()

  list(JOIN quoted ", " files)
  _kiln_quote(title "${arg_TITLE}")
  _kiln_quote(hint "${arg_HINT}")
  file(CONFIGURE OUTPUT "${arg_FOLDER}/page.json" @ONLY
       CONTENT [[{"title": @title@, "hint": @hint@, "files": [@files@]}]])
endfunction()
