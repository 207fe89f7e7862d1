#!/bin/bash
# Double-click this. It is `scripts/play --open`, in a window that waits if something goes wrong.
scripts=$(dirname "$0")
if [[ -f $scripts/play && -f $scripts/../pyproject.toml ]]; then
  VOICEGAME_CLICKED=1 "$BASH" "$scripts/play" --open
  status=$?
else
  echo "This file cannot work from inside the zip, or away from the rest of its folder." >&2
  echo "Double-click the zip to unpack it. Then double-click this file in the new folder." >&2
  status=1
fi
((status == 0 || status == 130)) || read -rp "Press Return to finish. "
exit $status
