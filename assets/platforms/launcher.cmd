@node "%~dp0.pilas-grade\start.mjs" %*
