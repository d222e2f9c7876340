# cmake -DFROM=file -DTO=file -P without_comments.cmake
#
# Copies a module with its lines of comment left empty, so that all code keeps its line and column.
file(READ "${FROM}" text)
string(REGEX REPLACE "\n *//[^\n]*" "\n" text "\n${text}")
string(SUBSTRING "${text}" 1 -1 text)
file(WRITE "${TO}" "${text}")
