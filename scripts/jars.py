"""Clojure's libraries: those that the user names, else Clojars', else Debian's."""

from __future__ import annotations

import json
import os
import re
import shutil
from pathlib import Path

from cache import OFFLINE, BuildError, folder, output_or_nothing, run, tell, toolchain

DEBIAN = """
    libclojure-java libcore-specs-alpha-clojure libspec-alpha-clojure
    libclj-http-clojure libhttpclient-java libhttpcore-java libhttpmime-java
    libcommons-codec-java libcommons-io-java libcommons-logging-java
    libpotemkin-clojure libslingshot-clojure libclj-tuple-clojure libriddley-clojure
    libcheshire-clojure libtigris-clojure
    libjackson2-core-java libjackson2-dataformat-cbor libjackson2-dataformat-smile
""".split()


def find(home: Path, java: str) -> list[Path]:
    if named := os.getenv("TRILOOP_CLASSPATH"):
        return [Path(entry).absolute() for entry in named.split(os.pathsep)]
    deps = (home / "deps.edn").read_text()
    place = folder("jars", (deps, OFFLINE), lambda at: _download(deps, java, at))
    return sorted(place.glob("*.jar"))


def _download(deps: str, java: str, target: Path) -> None:
    work = target / "work"
    work.mkdir()
    try:
        found = _from_debian(work) if OFFLINE else _from_clojars(deps, java, work)
    except BuildError as error:
        if OFFLINE:
            raise
        (log := target / "clojars.log").write_text(str(error))
        tell(f"Clojars is out of reach (see {log}), so the libraries must come from Debian")
        found = _from_debian(work)
    for jar in found:
        shutil.copy(jar, target)
    shutil.rmtree(work)


def _from_clojars(deps: str, java: str, work: Path) -> list[Path]:
    clojure = "clojure"
    # Debian has a program of that name which is not the CLI.
    if not output_or_nothing(clojure, "--version").startswith("Clojure CLI"):
        clojure, java = (str(toolchain("jdk") / program) for program in ("clojure", "java"))
    (work / "deps.edn").write_text(deps)
    env = {"JAVA_CMD": java, "CLJ_CONFIG": str(work / "config")}
    downloads = f"{{:mvn/local-repo {json.dumps(str(work / 'maven'))}}}"  # in place of ~/.m2
    classpath = run(clojure, "-Sdeps", downloads, "-Spath", cwd=work, env=env, timeout=120)
    return [Path(entry) for entry in classpath.strip().split(os.pathsep) if entry.endswith(".jar")]


def _from_debian(work: Path) -> list[Path]:
    """apt gets folders of its own, so it needs no root and changes nothing."""
    if not (shutil.which("apt-get") and shutil.which("dpkg")):
        raise BuildError(
            "Debian's libraries need apt-get, which this system lacks. "
            "Build once where Clojars can be reached, or name your own jars in TRILOOP_CLASSPATH."
        )
    (work / "lists" / "partial").mkdir(parents=True)
    settings = [f"Dir::State::Lists={work / 'lists'}", f"Dir::Cache={work}", "Debug::NoLocking=1"]
    apt = ["apt-get", *(f"-o{setting}" for setting in settings), "-oAcquire::Retries=0"]
    try:
        run("apt-get", "download", *DEBIAN, cwd=work)
    except BuildError:
        run(*apt, "update", "-oAPT::Update::Error-Mode=persistent")
        run(*apt, "download", *DEBIAN, cwd=work)
    for package in work.glob("*.deb"):
        run("dpkg", "-x", package, work / "files")
    # Each jar has several names. Maven's has the version.
    named = (work / "files/usr/share/maven-repo").rglob("*.jar")
    return list({jar.resolve(): jar for jar in sorted(named, key=_has_version)}.values())


def _has_version(jar: Path) -> bool:
    return bool(re.search(r"-[0-9.]+\.jar$", jar.name))


def versions(libraries: list[Path]) -> str:
    found = (re.fullmatch(r"(clj-http|cheshire)-([0-9.]+)\.jar", jar.name) for jar in libraries)
    return ", ".join(sorted((f"{match[1]} {match[2]}" for match in found if match), reverse=True))
