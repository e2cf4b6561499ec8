# Writes the manual page from the program's own --help, so that the two cannot differ.
# cmake -DPROGRAM=... -DVERSION=... -DOUTPUT=loopscope.1 -P write_manual.cmake writes OUTPUT and OUTPUT.gz.
cmake_minimum_required(VERSION 3.21)

function(read_help variable)
    execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} "${help}" PARENT_SCOPE)
endfunction()

function(help_to_roff variable text)
    string(REGEX REPLACE "\n +loopscope COMMAND[^\n]*" "" text "${text}")
    string(REGEX REPLACE "\nCommands[^\n]*\n(  [^\n]*\n)+" "" text "${text}")
    string(REPLACE "\\" "\\e" text "${text}")
    string(REPLACE "'" "\\(aq" text "${text}")
    string(REPLACE "\n." "\n\\&." text "${text}")
    string(REGEX REPLACE "^Usage: (loopscope[a-z ]*) ([^\n]*)\n\n" "\\\\fB\\1\\\\fR \\2\n.PP\n" text "${text}")
    string(REPLACE "\n\nOptions:" "" text "${text}")
    string(REGEX REPLACE "\n  (--[a-z-]+) ([^ \n]+)  +" "\n.TP\n\\\\fB\\1\\\\fR \\\\fI\\2\\\\fR\n" text "${text}")
    string(REGEX REPLACE "\n  (--[a-z-]+)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
    string(REGEX REPLACE "\n\nExample:\n  ([^\n]*)\n" "\n.PP\nExample:\n.RS\n\\1\n.RE" text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_help(overview)
help_to_roff(window "${overview}")

string(REGEX MATCHALL "\n  [a-z][a-z-]*  " names "${overview}")
list(TRANSFORM names STRIP)
set(commands "")
foreach(name IN LISTS names)
    read_help(help ${name})
    help_to_roff(section "${help}")
    string(APPEND commands ".SS ${name}\n${section}\n")
endforeach()
string(STRIP "${commands}" commands)

configure_file(${CMAKE_CURRENT_LIST_DIR}/loopscope.1.in ${OUTPUT} @ONLY)
file(ARCHIVE_CREATE OUTPUT ${OUTPUT}.gz PATHS ${OUTPUT} FORMAT raw COMPRESSION GZip)
