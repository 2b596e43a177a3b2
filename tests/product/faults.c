// Preloaded into `freehold`, to spoil its FAULT_AT-th change to a file.
//
// FAULT=kill ends the process there, as a crash would. FAULT=full fails that change and every later one, as a
// full disk would. The file FAULT_MARK is created if the change was reached.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static atomic_long changes;

static int is_file(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

static int spoilt(void) {
    if (++changes < atol(getenv("FAULT_AT"))) return 0;
    close(creat(getenv("FAULT_MARK"), 0600));
    if (strcmp(getenv("FAULT"), "kill") == 0) raise(SIGKILL);
    errno = ENOSPC;
    return 1;
}

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

ssize_t write(int file, const void *bytes, size_t size) {
    return is_file(file) && spoilt() ? -1 : REAL(write)(file, bytes, size);
}

ssize_t pwrite(int file, const void *bytes, size_t size, off_t offset) {
    return spoilt() ? -1 : REAL(pwrite)(file, bytes, size, offset);
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset) {
    return spoilt() ? -1 : REAL(pwrite64)(file, bytes, size, offset);
}

int fsync(int file) {
    return spoilt() ? -1 : REAL(fsync)(file);
}

int fdatasync(int file) {
    return spoilt() ? -1 : REAL(fdatasync)(file);
}

int rename(const char *from, const char *to) {
    return spoilt() ? -1 : REAL(rename)(from, to);
}
