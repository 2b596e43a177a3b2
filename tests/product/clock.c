// Preloaded into `freehold`, to put the date CLOCK_SHIFT seconds ahead. The clocks that only measure waits stay true.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

int clock_gettime(clockid_t clock, struct timespec *now) {
    int outcome = ((__typeof__(&clock_gettime))dlsym(RTLD_NEXT, "clock_gettime"))(clock, now);
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) now->tv_sec += atoll(getenv("CLOCK_SHIFT"));
    return outcome;
}

// SQLite reads this one.
int gettimeofday(struct timeval *now, void *zone) {
    struct timespec exact;
    int outcome = clock_gettime(CLOCK_REALTIME, &exact);
    *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
    return outcome;
}
