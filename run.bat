@echo off
rem Installs what is missing, then serves the game. Usage: run.bat [--port N]
setlocal
cd /d "%~dp0"
set "python=py -3"
%python% --version >nul 2>nul || set "python=python"
%python% --version >nul 2>nul || (
    echo Battleship needs Python 3.11 or newer, and found none on the PATH. 1>&2
    exit /b 1
)
%python% scripts\install.py || exit /b 1
.venv\Scripts\battleship.exe serve %*
