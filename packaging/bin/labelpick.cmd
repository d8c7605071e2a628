@echo off
rem The command line of the desktop package.
"%~dp0..\carried\node.exe" "%~dp0..\app\bin\labelpick.js" %*
