@echo off
rem Double-click this. It fetches uv and Python, and leaves the rest to play_on_windows.py.
rem A path may hold brackets or an ampersand, so each is quoted, and none is put inside a block.
setlocal EnableExtensions DisableDelayedExpansion
title Voicegame
set "scripts=%~dp0"
set "system=%SystemRoot%\System32"
if not defined VOICEGAME_TOOLS set "VOICEGAME_TOOLS=%LOCALAPPDATA%\voicegame\tools"
if not defined VOICEGAME_UV_MIRROR set "VOICEGAME_UV_MIRROR=https://files.pythonhosted.org/packages"
set "UV_PYTHON_INSTALL_DIR=%VOICEGAME_TOOLS%\python"
set "UV_CACHE_DIR=%VOICEGAME_TOOLS%\cache"
set "UV_NO_CONFIG=1"
set "python=%VOICEGAME_TOOLS%\venv\Scripts\python.exe"

if not exist "%scripts%..\requirements\uv-wheels" goto zipped
if "%PROCESSOR_ARCHITECTURE%%PROCESSOR_ARCHITEW6432%"=="x86" goto too_old
if exist "%VOICEGAME_TOOLS%\uv.exe" goto need_python

if not exist "%system%\curl.exe" goto too_old
echo Setting up voicegame. This needs the internet, and takes a few minutes the first time.
echo Downloading uv, which installs the rest.
rem It is unpacked aside, so that uv.exe is there whole or not at all.
mkdir "%VOICEGAME_TOOLS%\download" 2>nul
if not exist "%VOICEGAME_TOOLS%\download" goto no_room
pushd "%VOICEGAME_TOOLS%\download"
"%system%\find.exe" "Windows " <"%scripts%..\requirements\uv-wheels" >uv.pin
for /f "tokens=2" %%a in (uv.pin) do set "sha256=%%a"
for /f "tokens=3" %%a in (uv.pin) do set "wheel=%%a"
"%system%\curl.exe" --fail --location --progress-bar --connect-timeout 20 --speed-time 60 --output uv.zip "%VOICEGAME_UV_MIRROR%/%wheel%"
if errorlevel 1 goto no_uv
"%system%\certutil.exe" -hashfile uv.zip SHA256 >uv.sum
"%system%\find.exe" "%sha256%" <uv.sum >nul
if errorlevel 1 goto damaged
"%system%\tar.exe" -xf uv.zip --strip-components 2 "*/scripts/uv.exe"
if errorlevel 1 goto no_room
move /y uv.exe ..\uv.exe >nul
popd
rmdir /s /q "%VOICEGAME_TOOLS%\download"

:need_python
if not exist "%python%" goto fetch_python
"%python%" -I -c pass 2>nul
if "%errorlevel%"=="0" goto play
:fetch_python
echo Fetching Python.
rem Windows on Arm gets the Intel one too, since the speech libraries are built only for that.
"%VOICEGAME_TOOLS%\uv.exe" venv --no-project --allow-existing --managed-python --python cpython-3.13-windows-x86_64-none "%VOICEGAME_TOOLS%\venv"
if not "%errorlevel%"=="0" goto no_python

:play
"%python%" -I "%scripts%play_on_windows.py" %*
if "%errorlevel%"=="0" exit /b 0
if "%errorlevel%"=="130" exit /b 130
goto stopped

:zipped
echo This file cannot work from inside the zip, or away from the rest of its folder.
echo Right-click the zip and choose Extract All. Then double-click this file in the new folder.
goto stopped

:too_old
echo voicegame needs 64-bit Windows 10, from 2018 or later, or Windows 11.
goto stopped

:no_room
echo Nothing can be saved in "%VOICEGAME_TOOLS%". Check that the disk is not full, and try again.
goto stopped

:no_uv
echo uv could not be downloaded. Check the internet connection, and try again.
goto stopped

:damaged
echo uv arrived damaged, so it was not used. If this Wi-Fi has a sign-in page, sign in. Then try again.
goto stopped

:no_python
echo Python could not be fetched. Check the internet connection and that the disk is not full, and try again.

:stopped
echo.
echo Press any key to close this window.
pause >nul
exit /b 1
