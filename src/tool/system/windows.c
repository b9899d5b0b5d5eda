/* vkprim.manifest makes UTF-8 the process's code page, so the narrow functions take it. */
#include "system/system.h"

#include "base/path.h"
#include "base/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    LONGEST_PATH = 3 << 15, /* in bytes of UTF-8 */
    NAME_ATTEMPTS = 1 << 16
};

/* Sets errno from the system's last error. */
static bool failed(void) {
    static const struct {
        DWORD error;
        int number;
    } meanings[] = {{ERROR_FILE_NOT_FOUND, ENOENT},    {ERROR_PATH_NOT_FOUND, ENOENT},
                    {ERROR_ACCESS_DENIED, EACCES},     {ERROR_SHARING_VIOLATION, EBUSY},
                    {ERROR_USER_MAPPED_FILE, EBUSY},   {ERROR_FILE_EXISTS, EEXIST},
                    {ERROR_INVALID_NAME, EINVAL},      {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
                    {ERROR_DISK_FULL, ENOSPC},         {ERROR_WRITE_PROTECT, EROFS},
                    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM}, {ERROR_COMMITMENT_LIMIT, ENOMEM}};
    DWORD error = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < LENGTH(meanings); i++)
        if (meanings[i].error == error)
            errno = meanings[i].number;
    return false;
}

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

static UINT inherited_code_page;

/* The console outlives the process. */
static void restore_console(void) {
    SetConsoleOutputCP(inherited_code_page);
}

void system_start(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    /* At a keyboard, only text mode lets Ctrl+Z end the input. */
    if (!system_is_terminal(stdin))
        _setmode(_fileno(stdin), _O_BINARY);
    inherited_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    DWORD mode = 0;
    if (GetConsoleMode(handle_of(stderr), &mode))
        SetConsoleMode(handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* _isatty would take NUL for one too. */
bool system_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

struct task {
    void (*work)(void);
};

static void run_task(void *argument) {
    struct task task = *(struct task *)argument;
    free(argument);
    task.work();
}

bool system_run_in_background(void (*work)(void)) {
    struct task *task = resize(NULL, sizeof *task);
    task->work = work;
    if (_beginthread(run_task, 0, task) != (uintptr_t)-1)
        return true;
    free(task);
    return false;
}

void system_sleep(unsigned milliseconds) {
    Sleep(milliseconds);
}

static void (*clean_up_after_interrupt)(void);

/* Runs on a new thread. The next handler, the system's own, ends the process. */
static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    clean_up_after_interrupt();
    restore_console();
    return FALSE;
}

bool system_on_interrupt(void (*clean_up)(void)) {
    clean_up_after_interrupt = clean_up;
    return SetConsoleCtrlHandler(on_interrupt, TRUE) || failed();
}

/* Opens a file or a directory without the right to read it. */
static HANDLE open_to_inspect(const char *path) {
    return CreateFileA(path, FILE_READ_ATTRIBUTES, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool status_from(HANDLE file, struct file_status *status) {
    *status = (struct file_status){.kind = FILE_IS_STREAM};
    if (GetFileType(file) != FILE_TYPE_DISK)
        return true;
    BY_HANDLE_FILE_INFORMATION found;
    if (!GetFileInformationByHandle(file, &found))
        return failed();
    *status = (struct file_status){
        found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_IS_DIRECTORY : FILE_IS_REGULAR,
        (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow, found.dwVolumeSerialNumber,
        (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow};
    return true;
}

static const char *full_path(const char *path) {
    static char full[LONGEST_PATH];
    DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
    return length > 0 && length < sizeof full ? pool_format("%s", full) : path;
}

/* NUL, CON and named pipes. Merely to open a pipe would use up its reader's connection. */
static bool is_device(const char *full) {
    return strncmp(full, "\\\\.\\", 4) == 0;
}

bool system_status_at(const char *path, struct file_status *status) {
    *status = (struct file_status){.kind = FILE_IS_STREAM};
    if (is_device(full_path(path)))
        return true;
    HANDLE file = open_to_inspect(path);
    if (file == INVALID_HANDLE_VALUE)
        return failed();
    bool found = status_from(file, status);
    CloseHandle(file);
    return found;
}

bool system_status_of(FILE *stream, struct file_status *status) {
    return status_from(handle_of(stream), status);
}

bool system_may_write(const char *path) {
    if (is_device(full_path(path)))
        return true;
    /* In a directory, this right is that of adding a file. */
    HANDLE file = CreateFileA(path, FILE_WRITE_DATA, SHARE_ALL, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return file == INVALID_HANDLE_VALUE ? failed() : CloseHandle(file);
}

bool system_is_absolute(const char *path) {
    return *path == '/' || *path == '\\' || (*path && path[1] == ':');
}

/* Follows links, and gives each name its stored case. Null if there is no such file. */
static const char *final_path(const char *path) {
    static char final[LONGEST_PATH];
    HANDLE file = open_to_inspect(path);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD length = GetFinalPathNameByHandleA(file, final, sizeof final, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    return length > 0 && length < sizeof final ? pool_format("%s", final) : NULL;
}

const char *system_canonical_path(const char *path) {
    path = full_path(path);
    const char *existing = is_device(path) ? path : final_path(path);
    if (existing)
        return existing;
    const char *directory = path_directory(path);
    const char *resolved = final_path(directory);
    if (!resolved)
        return path;
    bool is_root = resolved[strlen(resolved) - 1] == '\\';
    return pool_format("%s%s%s", resolved, is_root ? "" : "\\", path + strlen(directory));
}

/* The file inherits its directory's permissions. */
FILE *system_create_temporary(char *name, const char *target) {
    (void)target;
    static unsigned long created;
    char *suffix = name + strlen(name) - strlen("XXXXXX");
    HANDLE file = INVALID_HANDLE_VALUE;
    for (int attempt = 0; file == INVALID_HANDLE_VALUE; attempt++) {
        snprintf(suffix, sizeof "XXXXXX", "%06lx",
                 ((GetCurrentProcessId() << 8) + created++) & 0xFFFFFF);
        file = CreateFileA(name, GENERIC_WRITE, FILE_SHARE_DELETE, NULL, CREATE_NEW,
                           FILE_ATTRIBUTE_NORMAL, NULL);
        if (file == INVALID_HANDLE_VALUE &&
            (GetLastError() != ERROR_FILE_EXISTS || attempt == NAME_ATTEMPTS)) {
            failed();
            return NULL;
        }
    }
    int descriptor = _open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (!stream) {
        if (descriptor < 0)
            CloseHandle(file);
        else
            _close(descriptor);
        DeleteFileA(name);
        errno = EMFILE;
    }
    return stream;
}

bool system_replace(const char *temporary, const char *target) {
    return MoveFileExA(temporary, target, MOVEFILE_REPLACE_EXISTING) || failed();
}

const char *system_cache_home(void) {
    const char *home = getenv("LOCALAPPDATA");
    return home && system_is_absolute(home) ? pool_format("%s", home) : NULL;
}

/* What is under LOCALAPPDATA is private already. */
void system_make_private_directory(const char *path) {
    CreateDirectoryA(path, NULL);
}

/* A directory cannot be locked, so a file in it is. */
void system_take_turn_in(const char *directory, void (*work)(void *user), void *user) {
    HANDLE file = CreateFileA(pool_format("%slock", directory), GENERIC_WRITE, SHARE_ALL, NULL,
                              OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return;
    LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &(OVERLAPPED){0});
    work(user);
    CloseHandle(file);
}

size_t system_page_size(void) {
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwPageSize;
}

static void *map(HANDLE file, DWORD protection, DWORD access, uint64_t size) {
    HANDLE mapping =
        CreateFileMappingA(file, NULL, protection, (DWORD)(size >> 32), (DWORD)size, NULL);
    void *bytes = mapping ? MapViewOfFile(mapping, access, 0, 0, 0) : NULL;
    if (!bytes)
        failed();
    if (mapping)
        CloseHandle(mapping);
    return bytes;
}

void *system_map_file(FILE *stream, size_t size) {
    return map(handle_of(stream), PAGE_READONLY, FILE_MAP_READ, size);
}

void *system_map_memory(size_t size) {
    return map(INVALID_HANDLE_VALUE, PAGE_READWRITE, FILE_MAP_WRITE, size);
}

/* That is what unlocking does to pages that are not locked. */
void system_drop_pages(void *bytes, size_t size) {
    VirtualUnlock(bytes, size);
}

void system_unmap(void *bytes, size_t size) {
    (void)size;
    UnmapViewOfFile(bytes);
}

static const char *(*explain_lost_page)(uintptr_t address);

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    const char *message = record->ExceptionCode == (DWORD)EXCEPTION_IN_PAGE_ERROR
                              ? explain_lost_page(record->ExceptionInformation[1])
                              : NULL;
    if (!message)
        return EXCEPTION_CONTINUE_SEARCH;
    /* Several threads may fault at once, and only the first should print. */
    static atomic_flag reporting = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&reporting))
        Sleep(INFINITE);
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, (DWORD)strlen(message), &written, NULL);
    restore_console();
    _exit(FAILURE_DATA);
}

void system_on_lost_page(const char *(*explain)(uintptr_t address)) {
    explain_lost_page = explain;
    AddVectoredExceptionHandler(0, on_exception);
}
