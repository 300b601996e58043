"""Finds a Java that can run Neo4j, and starts Neo4j's programs with it."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

from credo.cores import available_threads
from credo.model import ServerError
from credo.model.progress import Note, Progress
from credo.server.jars import cache_folder, neo4j_jars

OLDEST = 17
FETCHED = "21"
#: The folder, in a server's home, that comes before the jars on its class path.
SITE = "site"

_OPTIONS = (
    *(
        f"--add-opens=java.base/{name}=ALL-UNNAMED"
        for name in ("java.nio", "java.io", "sun.nio.ch")
    ),
    "-Dio.netty.tryReflectionSetAccessible=true",
    # The JVM knows its cgroup's limit, and Neo4j sizes its page cache from what the heap leaves.
    "-XX:MaxRAMPercentage=25",
    "-XX:+UseParallelGC",
    "-XX:+ExitOnOutOfMemoryError",
    "-Dfile.encoding=UTF-8",
)
_SINCE_24 = ("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow")


@dataclass(frozen=True)
class Java:
    program: str
    version: int

    @classmethod
    def find(cls, progress: Progress) -> Self:
        """Take the machine's Java if it is recent enough, and else fetch a Temurin runtime."""
        home = os.environ.get("JAVA_HOME")
        for program in filter(
            None, (home and shutil.which(f"{home}/bin/java"), shutil.which("java"))
        ):
            if (version := _version(program)) >= OLDEST:
                return cls(program, version)
        return cls(_fetch_temurin(progress), int(FETCHED))

    def launch(
        self,
        home: Path,
        arguments: Sequence[str],
        progress: Progress,
        *,
        stdin: IO[bytes] | int = subprocess.DEVNULL,
        stdout: IO[bytes] | int,
        stderr: IO[bytes] | int,
        lifeline: int | None = None,
    ) -> subprocess.Popen[bytes]:
        """Start one of Neo4j's main classes in a server's home folder.

        Given a `lifeline`, it outlives this command, and keeps that pipe open until it ends.
        """
        # Neo4j would take its settings from variables that were meant for another server.
        inherited = {name: value for name, value in os.environ.items() if "NEO4J" not in name}
        jars = os.pathsep.join(map(str, (SITE, *neo4j_jars(progress))))
        options = (*_OPTIONS, f"-XX:ActiveProcessorCount={available_threads()}")
        return subprocess.Popen(
            [self.program, *options, *(_SINCE_24 if self.version >= 24 else ()), *arguments],
            cwd=home,
            env={
                **inherited,
                # Under another locale Java cannot spell a path that is not ASCII.
                "LC_ALL": "C.UTF-8",
                "CLASSPATH": jars,
                "NEO4J_HOME": str(home),
                "NEO4J_CONF": str(home / "conf"),
            },
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            pass_fds=() if lifeline is None else (lifeline,),
            start_new_session=lifeline is not None,
            umask=0o077,
        )


def _version(program: str) -> int:
    said = subprocess.run([program, "-version"], capture_output=True, text=True, check=False)
    match = re.search(r'version "(\d+)', said.stderr)
    return int(match[1]) if match else 0


def _fetch_temurin(progress: Progress) -> str:
    import cjdk

    folder = cache_folder() / "java"
    if not any(folder.glob("**/bin/java")):
        progress(Note(f"No Java {OLDEST} or later was found; fetching Temurin into {folder}"))
    try:
        home = cjdk.java_home(vendor="temurin", version=FETCHED, cache_dir=folder, progress=False)
    except (cjdk.CjdkError, OSError) as error:
        raise ServerError(
            f"Neo4j needs Java {OLDEST} or later, and none could be fetched; install one, for"
            " example with `apt install default-jre-headless` or `conda install openjdk`"
        ) from error
    return str(home / "bin" / "java")
