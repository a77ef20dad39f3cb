"""The command line, the web page, the language server and corpus runs."""
