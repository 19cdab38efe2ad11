@echo off
rem The twin of `run`, for Windows: set the project up in .venv if that is needed, then run it.
rem   .\run solve 12      any elevens command
rem   .\run extra plot    add extras: plot, parquet, pandas or cluster
rem   .\run test          the tests; further arguments go to pytest
rem   .\run site DIR      the browser app, as a folder for any web host
setlocal
set "installed=%~dp0.venv\Scripts\python.exe"

rem Names ignore case here, so the variable PYTHON, which may name one, is also `python`.
if exist "%installed%" set "python=%installed%"
if defined python goto set_up
set "python=python"
python --version >nul 2>&1
if not errorlevel 1 goto set_up
set "python=py"
py --version >nul 2>&1
if not errorlevel 1 goto set_up
echo error: Python 3.11 or later is needed, and none was found 1>&2
exit /b 1

:set_up
"%python%" -I "%~dp0tools\set_up.py" %*
if errorlevel 1 exit /b %errorlevel%

if "%~1"=="extra" exit /b 0
if "%~1"=="test" goto test
if "%~1"=="site" goto site
"%installed%" -P -m elevens_cli %*
exit /b %errorlevel%

:test
rem A batch file cannot take the first argument out of the rest, so Python does.
cd /d "%~dp0"
set "PYTHONUTF8=1"
"%installed%" -c "import sys, pytest; sys.exit(pytest.main(['-n', 'auto', *sys.argv[2:]]))" %*
exit /b %errorlevel%

:site
set "PYTHONPATH=%~dp0.;%PYTHONPATH%"
set "PYTHONUTF8=1"
"%installed%" -P -c "import runpy, sys; del sys.argv[1]; runpy.run_module('web.site', run_name='__main__')" %*
exit /b %errorlevel%
