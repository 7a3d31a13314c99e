@echo off
rem Installs what is missing, then serves the game. Usage: run.bat [--docker] [--port N]
setlocal
cd /d "%~dp0"
if /i "%~1"=="--docker" goto docker
if /i "%~3"=="--docker" goto docker
set "python=py -3"
%python% --version >nul 2>nul || set "python=python"
%python% --version >nul 2>nul || (
    echo Battleship needs Python 3.11 or newer, and found none on the PATH. 1>&2
    exit /b 1
)
%python% scripts\install.py || exit /b 1
.venv\Scripts\battleship.exe serve %*
exit /b

:docker
set "BATTLESHIP_PORT=8000"
if /i "%~1"=="--port" set "BATTLESHIP_PORT=%~2"
if /i "%~2"=="--port" set "BATTLESHIP_PORT=%~3"
docker compose version >nul 2>nul || (
    echo --docker needs Docker with Compose 2.24 or newer, and found none on the PATH. 1>&2
    exit /b 1
)
echo Battleship will be at http://localhost:%BATTLESHIP_PORT% - Ctrl-C stops it
docker compose --file deploy\compose.yaml up --build
