/* Fills 300 MiB of shared memory, which is not part of a process's own heap, and then waits.
 * With an argument, the memory is the POSIX object of that name. */
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int main(int argc, char **argv) {
    const size_t bytes = (size_t)300 << 20;
    int object = -1;
    if (argc > 1) {
        object = shm_open(argv[1], O_CREAT | O_EXCL | O_RDWR, 0600);
        if (object < 0 || shm_unlink(argv[1]) || ftruncate(object, bytes)) return 1;
    }
    const int flags = object < 0 ? MAP_SHARED | MAP_ANONYMOUS : MAP_SHARED;
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, object, 0);
    if (memory == MAP_FAILED) return 1;
    memset(memory, 1, bytes);
    sleep(600);
    return 0;
}
