# The desktop shortcut that scripts/play offers, on macOS and Linux. It follows setup.sh.

mac_shortcut() {
  local launcher
  launcher=$(LC_ALL=C && printf %q "$root/scripts/Play on Mac.command")
  cat <<SHORTCUT
#!/bin/bash
[[ -f $launcher ]] && exec /bin/bash $launcher
echo "The game's folder has moved. Double-click Play on Mac in its scripts folder, which mends this shortcut."
read -rp "Press Return to finish. "
SHORTCUT
}

# The folder is named in Path, where only a backslash needs escaping.
linux_shortcut() {
  cat <<SHORTCUT
[Desktop Entry]
Type=Application
Name=Voicegame
Comment=Family card games, played aloud
Icon=applications-games
Categories=Game;CardGame;
Terminal=true
Path=$(sed 's/\\/\\\\/g' <<<"$root")
Exec=env VOICEGAME_CLICKED=1 bash -c "bash scripts/play --open || read -rp 'Press Enter to close this window. '"
SHORTCUT
}

# make_shortcuts [mend]: mending brings back none that was thrown away.
make_shortcuts() {
  local write=mac_shortcut files=("$HOME/Desktop/Voicegame.command") file desktop
  if [[ $system != Darwin ]]; then
    # Some desktops show no icons, so it goes in the menu too.
    write=linux_shortcut files=("${XDG_DATA_HOME:-$HOME/.local/share}/applications/voicegame.desktop")
    desktop=$(xdg-user-dir DESKTOP 2>/dev/null) || desktop=$HOME/Desktop
    [[ ! -d $desktop || $desktop -ef $HOME ]] || files+=("$desktop/voicegame.desktop")
  fi
  for file in "${files[@]}"; do
    [[ -z ${1-} || -f $file ]] || continue
    { mkdir -p "${file%/*}" && $write >"$file" && chmod +x "$file"; } || return 1
    gio set "$file" metadata::trusted true &>/dev/null || true  # or GNOME will not start it
  done
}

can_ask() {
  [[ -t 0 && -t 1 && -t 2 && -z ${SSH_CONNECTION-} ]] || return 1
  [[ $system == Darwin || ${DISPLAY-}${WAYLAND_DISPLAY-} ]] || return 1
  ! read -rt 0  # a line that was typed ahead is the game's
}

# offer_shortcut: asks once. The note holds the folder that the shortcut leads to, or nothing after a no.
offer_shortcut() {
  local note=$tools/shortcut answer
  if [[ -s $note && $(<"$note") != "$root" ]]; then
    make_shortcuts mend && echo "$root" >"$note"
  elif [[ ! -f $note && ${HOME-} ]] && can_ask && { mkdir -p "$tools" && : >"$note"; } 2>/dev/null; then
    read -rp "Put a Voicegame shortcut on the desktop? Press Enter for yes, or type n and Enter: " answer || answer=n
    case $answer in
      "" | [Yy] | [Yy][Ee][Ss]) make_shortcuts && echo "$root" >"$note" ;;
    esac
  fi
}
