"""Runs a command where no other machine can be reached, and tells of each attempt and each file written.

It has an empty network namespace with one made-up network, which leads nowhere. strace follows every process.
"""

import re
import subprocess
from pathlib import Path

OWN_ADDRESS = "192.168.77.2"
NETWORK = (
    "ip link set lo up && ip link add wifi type veth peer nowhere"
    f" && ip address add {OWN_ADDRESS}/24 dev wifi && ip link set wifi up"
)
WRITING = (
    "open,openat,openat2,creat,mkdir,mkdirat,rename,renameat,renameat2,link,linkat,symlink,symlinkat,mknodat"
)
REACHING = "connect,sendto,sendmsg,sendmmsg"
# A name is looked up through one of these, whatever machine it is on.
NAME_SERVICES = re.compile(r"htons\((53|5353|5355)\)|/run/systemd/resolve|avahi-daemon")


def sealed(command, env, timeout=300):
    """Returns the finished process."""
    script = f'PATH=$PATH:/usr/sbin:/sbin; {NETWORK} && exec "$@"'
    whole = ["unshare", "--map-root-user", "--net", "sh", "-c", script, "sh", *map(str, command)]
    return subprocess.run(whole, env=env, capture_output=True, text=True, timeout=timeout)


def traced(trace):
    """Goes before a command."""
    return [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-qq",
        "-y",
        "-A",
        "-o",
        str(trace),
        "-e",
        f"trace={WRITING},{REACHING}",
    ]


def reached(trace):
    """Each attempt to reach another machine, or to look one up."""

    def elsewhere(line):
        addresses = re.findall(r'inet_addr\("(.*?)"\)|inet_pton\(AF_INET6, "(.*?)"', line)
        return any(not re.match(rf"127\.|::1$|{re.escape(OWN_ADDRESS)}$", "".join(x)) for x in addresses)

    calls = [line for line in Path(trace).read_text().splitlines() if _call(line) in REACHING.split(",")]
    return [line for line in calls if elsewhere(line) or NAME_SERVICES.search(line)]


def written(trace):
    """Each path that it tried to open for writing, to make or to rename to."""
    paths = set()
    for line in Path(trace).read_text().splitlines():
        call = _call(line)
        reading = call.startswith("open") and not re.search("O_WRONLY|O_RDWR|O_CREAT", line)
        if call in WRITING.split(",") and not reading and "EEXIST" not in line:
            folder, name = re.findall(r'(?:<([^<>]*)>, )?"([^"]*)"', line)[-1]
            paths.add(Path(folder, name))
    return paths


def _call(line):
    found = re.match(r"\d+ +(\w+)\(", line)
    return found[1] if found else ""
