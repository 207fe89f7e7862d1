# Shared by scripts/play and scripts/test. Each step does nothing when nothing is missing.
# Everything is said on standard error: standard output belongs to the game.
# It must suit macOS too, which has bash 3.2 and BSD's tools.

root=$(CDPATH='' cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
system=$(uname -s)
# uv and its Python are kept outside the checkout, which may move.
tools=${XDG_DATA_HOME:-${HOME-}/.local/share}/voicegame/tools
[[ $system != Darwin ]] || tools="${HOME-}/Library/Application Support/voicegame/tools"
tools=${VOICEGAME_TOOLS:-$tools}
packages=(ca-certificates espeak-ng libatomic1 libportaudio2)
# For pactl, which names the devices behind a sound server.
if type -P pipewire >/dev/null || type -P pulseaudio >/dev/null; then
  packages+=(pulseaudio-utils)
fi

tell() { echo "$*" >&2; }
give_up() {
  tell "$*"
  exit 1
}
try_again="Check the internet connection and that the disk is not full, and try again."

# need_64_bits: a Raspberry Pi often runs a 32-bit system on a 64-bit kernel, so the processor alone does not tell.
need_64_bits() {
  [[ $(getconf LONG_BIT 2>/dev/null) == 32 || $(uname -m) =~ ^(armv[5-8]l|i.86)$ ]] || return 0
  tell "voicegame needs a 64-bit system, and this one is 32-bit: its speech libraries are not built for that."
  tell "On a Raspberry Pi 3 or later, install Raspberry Pi OS (64-bit) with Raspberry Pi Imager."
  return 1
}

# need_packages PACKAGE...: fails if some are missing and cannot be installed.
need_packages() {
  command -v apt-get >/dev/null || return 0  # not Debian: `voicegame doctor` names what is missing
  local wanted=("$@") missing=() as_root=() package
  [[ -x $venv/bin/pip ]] || python3 -c 'import ensurepip' 2>/dev/null || wanted+=(python3 python3-venv)
  local installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  tell "Installing missing Debian packages: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  {
    "${as_root[@]}" apt-get update -qq || true  # one dead source need not stop us
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } </dev/null >&2 && return 0
  tell "They could not be installed. As root, run: apt-get install ${missing[*]}"
  return 1
}

# Whatever was installed is installed again when the lock or pyproject.toml changes, or the checkout moves.
state="$root $(cat "$root/pyproject.toml" "$root"/requirements/*.txt | cksum)"
is_done() { [[ -x $venv/bin/python && -f $venv/$1 && $(<"$venv/$1") == "$state" ]]; }
note_done() { echo "$state" >"$venv/$1"; }
our_uv() { UV_PYTHON_INSTALL_DIR=$tools/python UV_CACHE_DIR=$tools/cache "$tools/uv" --no-config "$@" </dev/null >&2; }

# pip_install ARGUMENTS: from within the checkout, since brackets in its path would be read as extras.
pip_install() (
  cd "$root" || exit
  if [[ -x $tools/uv ]] && grep -qs '^uv = ' "$venv/pyvenv.cfg"; then
    # An interrupted run may have left half of a package. A checkout that has only moved needs no download.
    set -- pip install --python "$venv/bin/python" --no-deps --reinstall "$@"
    our_uv --offline "$@" 2>/dev/null || our_uv "$@"
  else
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps "$@" </dev/null >&2
  fi
)

# need_uv: unpacks it aside, so that it is there whole or not at all.
need_uv() {
  [[ -x $tools/uv ]] && return 0
  local computer sha256 wheel sum=sha256sum scratch=$tools/download
  computer=$system-$(uname -m)
  read -r _ sha256 wheel < <(grep "^$computer " "$root/requirements/uv-wheels") ||
    give_up "voicegame needs Python 3.11 to 3.14, and cannot fetch one for $computer. Install one of those."
  { type -P curl && type -P unzip; } >/dev/null || need_packages curl unzip || exit 1
  { type -P curl && type -P unzip; } >/dev/null || give_up "Install curl and unzip, which fetch Python, and try again."
  type -P sha256sum >/dev/null || sum="shasum -a 256"
  tell "Setting up voicegame. This needs the internet, and takes a few minutes the first time."
  tell "Downloading uv, which installs the rest."
  mkdir -p "$scratch" || give_up "Nothing can be saved in $tools. Check that the disk is not full, and try again."
  curl --fail --location --progress-bar --connect-timeout 20 --speed-time 60 --output "$scratch/uv.zip" \
    "${VOICEGAME_UV_MIRROR:-https://files.pythonhosted.org/packages}/$wheel" </dev/null >&2 ||
    give_up "uv could not be downloaded. $try_again"
  [[ $($sum <"$scratch/uv.zip") == "$sha256 "* ]] ||
    give_up "uv arrived damaged, so it was not used. If this Wi-Fi has a sign-in page, sign in. Then try again."
  (cd "$scratch" && unzip -p uv.zip '*/scripts/uv' >uv && chmod +x uv && mv uv ..) ||
    give_up "uv could not be unpacked. Check that the disk is not full, and try again."
  rm -r "$scratch"
}

need_venv() {
  "$venv/bin/python" -m pip --version >/dev/null 2>&1 && return 0
  local python
  for python in python3 python3.{14,13,12,11}; do
    [[ $system != Darwin ]] || break  # its python3 only offers to install Apple's developer tools
    if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null; then
      "$python" -m venv --clear "$venv" >&2
      return
    fi
  done
  need_uv
  tell "Fetching Python."
  rm -rf "$venv"
  our_uv venv --no-project --managed-python --python 3.13 "$venv" || give_up "Python could not be fetched. $try_again"
  "$venv/bin/python" -m ensurepip --default-pip </dev/null >/dev/null
}

# install_locked GROUP: pip 24.2 fails on comparing a Linux kernel's release with a number.
# Only a Mac's packages ask for that, so elsewhere it gets a copy of the lock without them.
install_locked() {
  local lock=requirements/$1.txt
  if [[ $system != Darwin ]]; then
    mkdir -p "$venv/requirements" || return
    sed '/platform_release [<>]/,/[^\\]$/d' "$root/$lock" >"$venv/$lock" || return
    lock=.venv/$lock
  fi
  pip_install --require-hashes -r "$lock"
}

# need_environment [GROUP]...: the program, and these other files of requirements/.
need_environment() {
  local group
  for group in play "$@"; do
    is_done "installed-$group" && continue
    need_venv
    tell "Installing Python packages ($group) into $venv"
    rm -f "$venv/installed-$group"
    install_locked "$group" || give_up "The packages could not be installed. $try_again"
    [[ $group != play ]] || pip_install -e . || give_up "The game could not be installed. $try_again"
    note_done "installed-$group"
  done
}

# want_piper [again]: the natural voice's package. Where it will not install, that is found out only once.
want_piper() {
  is_done installed-piper && return 0
  [[ -z ${1-} ]] && is_done tried-piper && return 0
  tell "Installing the natural voice's package, Piper."
  if pip_install --require-hashes --only-binary :all: -r requirements/piper.txt; then
    note_done installed-piper
  else
    tell "Piper would not install, so the host keeps its plain voice. To try again: scripts/play --voice piper"
    note_done tried-piper
  fi
}

# need_command: links `voicegame` into ~/.local/bin. It speaks only when it has made the link.
need_command() {
  [[ ${HOME-} ]] || return 0
  local folder=$HOME/.local/bin program=$venv/bin/voicegame found
  local link=$folder/voicegame
  if [[ -e $link ]]; then
    return 0  # ours already, or not ours to replace
  elif [[ -L $link ]]; then
    [[ $(readlink "$link") == */.venv/bin/voicegame ]] || return 0  # if so, its checkout has moved or gone
  elif found=$(type -P voicegame) && [[ ! $found -ef $program ]]; then
    return 0  # a link could hide that one
  fi
  { mkdir -p "$folder" && ln -sfn "$program" "$link"; } 2>/dev/null || return 0  # a read-only home
  tell "Linked $link, so that \`voicegame\` works from any folder."
  [[ :$PATH: == *:"$folder":* || :$PATH: == *:"$folder"/:* ]] && return 0
  tell "That folder is not on your PATH. Run this, and add it to your shell's profile:"
  tell '  export PATH="$HOME/.local/bin:$PATH"'
}

# need_model: downloads into models/, unless there is one already.
need_model() {
  [[ ${VOICEGAME_MODEL-} || -f $root/models/vosk-model-small-en-us-0.15/am/final.mdl ]] && return 0
  "$venv/bin/python" -P - <<'PYTHON'
import sys
from voicegame.audio import models
from voicegame.errors import Trouble

try:
    try:
        models.find_model(download=False)
    except Trouble:
        models.download_model(models.CHECKOUT)
except Trouble as error:
    sys.exit(str(error))
PYTHON
}
