"""Confines itself with Landlock and seccomp, which need no privileges, and then becomes the given program.

`containment.py` runs this file as a script where bubblewrap does not work. Landlock decides which files can
be opened. It does not see sockets, signals or a file's mode, so seccomp allows only the calls listed here.
"""

import errno
import os
import sys
from pathlib import Path

_OLDEST_LANDLOCK = 3  # Linux 6.2. Before that, any file could be truncated.
_NEW_NAMESPACES = 0x7E020000

_CALLS = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 flock fsync
    fdatasync ftruncate sendfile open openat stat lstat fstat newfstatat statx access faccessat faccessat2
    readlink readlinkat getdents64 getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    umask brk mmap munmap mremap mprotect madvise futex set_robust_list set_tid_address rseq arch_prctl
    sched_yield sched_getaffinity getcpu nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time times getrusage getrlimit sysinfo uname getrandom getpid getppid gettid getpgrp getuid geteuid
    getgid getegid rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall poll ppoll select
    pselect6 eventfd2 epoll_create1 epoll_ctl epoll_wait epoll_pwait fork vfork execve wait4 waitid exit
    exit_group
"""


def confine(folder: str, readable: list[str]) -> None:
    import landlock
    import pyseccomp
    from pyseccomp import ALLOW, EQ, LT, MASKED_EQ, Arg

    if landlock.landlock_abi_version() < _OLDEST_LANDLOCK:
        sys.exit("Landlock needs Linux 6.2 or later")
    access = landlock.FSAccess
    rules = landlock.Ruleset()
    for path in filter(Path.exists, map(Path, [*readable, "/proc/self", "/dev/urandom"])):
        listing = access.READ_DIR if path.is_dir() else access(0)
        rules.allow(path, rules=access.READ_FILE | access.EXECUTE | listing)
    rules.allow("/dev/null", rules=access.READ_FILE | access.WRITE_FILE)
    rules.allow(folder)

    calls = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.ENOSYS))
    for name in _CALLS.split():
        calls.add_rule(ALLOW, name)
    calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _NEW_NAMESPACES, 0))
    calls.add_rule(ALLOW, "tgkill", Arg(0, EQ, os.getpid()))
    calls.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0))
    calls.add_rule(ALLOW, "fcntl", Arg(1, LT, 8))  # from F_SETOWN on, it can signal other processes
    calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, 1030))  # F_DUPFD_CLOEXEC
    calls.add_rule(ALLOW, "ioctl", Arg(1, EQ, 0x5421))  # FIONBIO
    rules.apply()
    calls.load()


if __name__ == "__main__":
    # The arguments: Python's own path, the folder to write in, the paths to read, `--`, the command.
    split = sys.argv.index("--")
    sys.path += sys.argv[1].split(os.pathsep)
    confine(sys.argv[2], sys.argv[3:split])
    os.execv(sys.argv[split + 1], sys.argv[split + 1 :])
