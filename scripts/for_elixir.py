"""Builds the Elixir agent: on Req and Jason where they can be had, else on OTP's own libraries."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from cache import CACHE, OFFLINE, UTF_8, BuildError, from_conda_forge, output_or_nothing, run, tell

IS_RECENT = 'if Version.match?(System.version(), ">= 1.18.0"), do: IO.write(:yes)'
# An older httpc repeats a request by itself after a 503.
CAN_STOP_RETRIES = """
{:ok, {_, atoms: atoms}} = :beam_lib.chunks(:code.which(:httpc), [:atoms])
if List.keymember?(atoms, :autoretry, 1), do: IO.write(:yes)
"""
ON_CODE_PATH = (
    "if is_list(:code.lib_dir(:req)) and is_list(:code.lib_dir(:jason)), do: IO.write(:yes)"
)
NO_HEX = CACHE / "hex-is-out-of-reach"


def build(home: Path) -> dict[str, str]:
    erl = shutil.which("erl")
    programs = Path(erl).parent if erl and _holds(IS_RECENT, Path(erl).parent) else _install()
    if _holds(ON_CODE_PATH, programs):
        route = "code-path"
    elif _get_from_hex(home, programs):
        route = "hex"
    else:
        route = "otp"
        programs = programs if _holds(CAN_STOP_RETRIES, programs) else _install()

    tell("compiling the Elixir agent")
    variables = _variables(home, route)
    env = variables | _on_path(programs) | {"MIX_ENV": "prod"}
    run("env", "mix", "compile", cwd=home, env=env)
    elixir = run("env", "elixir", "-e", "IO.write(Path.dirname(:code.lib_dir(:elixir)))", env=env)
    compiled = home / "build" / route / "prod" / "lib"
    return variables | {
        "runtime": str(programs / "erl"),
        "libraries": os.pathsep.join(filter(None, [str(compiled), elixir, os.getenv("ERL_LIBS")])),
        "protocols": str(compiled / "triloop" / "consolidated"),
    }


def _install() -> Path:
    return from_conda_forge("elixir", "elixir 1.19.*", "erlang 28.5.*")


def _on_path(programs: Path) -> dict[str, str]:
    return {"PATH": f"{programs}{os.pathsep}{os.getenv('PATH')}"}


def _holds(question: str, programs: Path) -> bool:
    path = f"PATH={_on_path(programs)['PATH']}"
    return output_or_nothing("env", path, "elixir", "-e", question) == "yes"


def _variables(home: Path, route: str) -> dict[str, str]:
    return {
        **UTF_8,
        "TRILOOP_HEX": "yes" if route == "hex" else "no",
        "MIX_HOME": str(CACHE / "mix"),
        "HEX_HOME": str(CACHE / "hex"),
        "MIX_DEPS_PATH": str(CACHE / "mix-deps"),
        "MIX_BUILD_ROOT": str(home / "build" / route),
        "ERL_CRASH_DUMP_SECONDS": "0",
    }


def _get_from_hex(home: Path, programs: Path) -> bool:
    """Once Hex has answered, or failed to, later builds do not wait for it again."""
    if OFFLINE or NO_HEX.exists():
        return False
    if (home / "mix.lock").exists() and (CACHE / "mix-deps" / "req").exists():
        return True
    env = _variables(home, "hex") | _on_path(programs)
    try:
        for tool in ("local.hex", "local.rebar"):
            run("env", "mix", tool, "--force", "--if-missing", cwd=CACHE, env=env, timeout=30)
        run("env", "mix", "deps.get", cwd=home, env=env, timeout=120)
    except BuildError as error:
        tell("Hex is out of reach, so the Elixir agent uses OTP's own HTTP client and JSON")
        NO_HEX.write_text(str(error))
    return not NO_HEX.exists()
