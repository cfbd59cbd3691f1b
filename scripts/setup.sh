# Sourced by the other scripts. `prepare GROUP PACKAGE...` installs the missing Debian packages
# and makes .venv with glsim, every extra, and that dependency group ("" for none).

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

say() { echo "glsim: $*" >&2; }

install_system_packages() {
    command -v apt-get >/dev/null || return 0
    local missing=() package as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    say "installing system packages with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# The settings, and the name of the compiled core, which changes with its sources.
what_pip_reads() {
    cat "$root/pyproject.toml"
    python3 -I -c 'import runpy, sys; print(runpy.run_path(sys.argv[1])["binary_path"]())' \
        "$root/glsim/support/compiled.py"
}

prepare() {
    local group=$1 packages=(libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 "${@:2}")
    packages+=(fonts-dejavu-core fonts-nanum gcc libc6-dev)
    python3 -c 'import ensurepip' 2>/dev/null || packages+=(python3-venv)
    [[ -f $(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]] ||
        packages+=(python3-dev)
    install_system_packages "${packages[@]}"

    local installed_from=$venv/installed-${group:-run}.txt
    [[ -f $installed_from && $(<"$installed_from") == "$(what_pip_reads)" ]] && return 0
    say "installing Python packages into $venv, and compiling glsim's core"
    [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
    "$venv/bin/python" -m pip install -q 'pip>=25.1' >&2 # for --group
    (cd "$root" && "$venv/bin/python" -m pip install -q -e '.[all]' ${group:+--group "$group"}) >&2
    what_pip_reads >"$installed_from"
}
