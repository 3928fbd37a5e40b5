"""A first run finds its toolchains on each platform, and copes with what is already there."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from rattler import BuildString, Gateway, GenericVirtualPackage, PackageName, Version

from loopcheck.basics import SOURCES

sys.path.append(str(SOURCES / "scripts"))
import build
import cache
import conda
import jars

LINUX, MACOS = {"__unix": "0", "__linux": "5", "__glibc": "2.28"}, {"__unix": "0", "__osx": "12.3"}
PLATFORMS = {"linux-64": LINUX, "linux-aarch64": LINUX, "osx-64": MACOS, "osx-arm64": MACOS}


async def solved(platform, specs):
    gateway = Gateway(cache_dir=cache.CACHE / "packages" / "index")
    if not any(await gateway.query(conda.CHANNELS, [platform], ["openjdk"], recursive=False)):
        pytest.skip(f"this mirror of conda-forge does not carry {platform}")
    system = [
        GenericVirtualPackage(PackageName(name), Version(version), BuildString("0"))
        for name, version in PLATFORMS[platform].items()
    ]
    machine = {"platforms": [platform, "noarch"], "virtual_packages": system}
    return {record.name.normalized for record in await conda.choose(gateway, specs, **machine)}


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("specs", cache.TOOLCHAINS.values(), ids=cache.TOOLCHAINS)
def test_each_toolchain_solves(specs, platform):
    wanted = {spec.split("::")[-1].split()[0] for spec in specs}
    assert wanted <= asyncio.run(solved(platform, specs))


def test_the_borrowed_clojure_cli_holds_no_machine_code():
    prefix = cache.toolchain("jdk").parent
    [record] = prefix.glob("conda-meta/clojure-*.json")
    files = json.loads(record.read_bytes())["files"]
    assert "bin/clojure" in files
    assert [name for name in files if (prefix / name).read_bytes().startswith(b"\x7fELF")] == []


def program(path, script):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.fixture
def bare_system(tmp_path, monkeypatch):
    """A system with an empty PATH and cache, whose toolchains are folders of `tmp_path`."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("TRILOOP_CLASSPATH", raising=False)
    monkeypatch.setattr(cache, "CACHE", tmp_path / "cache")
    monkeypatch.setattr(jars, "OFFLINE", False)
    monkeypatch.setattr(jars, "toolchain", lambda name: tmp_path / name)


def test_debians_clojure_is_not_taken_for_the_cli(bare_system, tmp_path):
    program(tmp_path / "bin/clojure", "echo 'Clojure 1.11.1'")
    program(tmp_path / "jdk/clojure", 'echo "$2" > asked.jar; echo "$PWD/asked.jar"')
    [jar] = jars.find(SOURCES / "clojure", "java")
    assert jar.read_text() == f'{{:mvn/local-repo "{jar.parent}/work/maven"}}\n'


def test_with_neither_clojars_nor_apt_the_error_says_what_to_do(bare_system, tmp_path):
    program(tmp_path / "jdk/clojure", "exit 1")
    with pytest.raises(cache.BuildError, match="name your own jars in TRILOOP_CLASSPATH"):
        jars.find(SOURCES / "clojure", "java")


@pytest.fixture
def build_with(tmp_path, monkeypatch):
    """Builds with these variables, and returns a function that says if the build still stands."""
    monkeypatch.setattr(build, "ROOT", tmp_path)
    monkeypatch.setattr(build, "CACHE", tmp_path / "my cache")
    (tmp_path / "some").mkdir()
    is_built = ["sh", "-c", "stamp=1; . some/build/environment.sh"]

    def built(**variables):
        variables["runtime"] = os.devnull
        monkeypatch.setattr(build, "BUILDERS", {"some": lambda home: variables})
        build.build("some", "1")
        return lambda: subprocess.call(is_built, cwd=tmp_path) == 0

    return built


@pytest.mark.parametrize("upgrade", [Path.unlink, lambda file: file.write_text("1.20")])
def test_an_upgrade_of_the_toolchain_outdates_the_build(upgrade, build_with, tmp_path):
    (version := tmp_path / "it's elixir.app").write_text("1.19")
    stands = build_with(elixir_version=str(version))
    assert stands()
    upgrade(version)
    assert not stands()


def test_elixirs_build_watches_the_versions_of_elixir_and_otp(built):
    lines = (SOURCES / "elixir/build/environment.sh").read_text().splitlines()
    [check] = [line for line in lines if "$(cksum" in line]
    assert ("/elixir.app" in check, "/kernel.app" in check) == (True, True)


def test_emptying_the_cache_outdates_the_build(build_with):
    (library := build.CACHE / "library").mkdir(parents=True)
    stands = build_with(CLASSPATH=f"src:{library}", MIX_HOME=str(build.CACHE / "never made"))
    assert stands()
    library.rmdir()
    assert not stands()


def test_the_jvm_takes_the_class_archive_that_the_build_saved(tmp_path):
    def printed(**variables):
        command = [SOURCES / "clojure/agent", "--version"]
        return subprocess.check_output(command, env=os.environ | variables, text=True)

    if "Java 11" in printed():
        pytest.skip("JDK 11 cannot save one")
    printed(_JAVA_OPTIONS=f"-Xlog:class+load:file={tmp_path}/loaded")
    assert "triloop.cli source: shared objects file" in (tmp_path / "loaded").read_text()
