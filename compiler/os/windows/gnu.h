/* The functions of glibc that the tools use and MinGW lacks. The build includes this in each file.
 */
#ifndef COMPILER_OS_WINDOWS_GNU_H
#define COMPILER_OS_WINDOWS_GNU_H

#include <stddef.h>

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);
void *memrchr(const void *bytes, int byte, size_t size);
char *stpcpy(char *to, const char *from);
char *strcasestr(const char *text, const char *part);
char *strsep(char **rest, const char *separators);

#endif
