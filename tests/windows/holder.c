/* Usage: holder FROM TO MILLISECONDS
 * Renames a file, and shares it with nobody for that long, as some editors do when they save. */
#include <stdlib.h>
#include <windows.h>

int main(int count, char **words) {
    if (count != 4) {
        return 2;
    }
    HANDLE file =
        CreateFileA(words[1], GENERIC_WRITE, FILE_SHARE_DELETE, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE ||
        !MoveFileExA(words[1], words[2], MOVEFILE_REPLACE_EXISTING)) {
        return 1;
    }
    Sleep((DWORD)atoi(words[3]));
    return 0;
}
