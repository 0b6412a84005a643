"""The rules of HoNK and of Ayslish honour, as pure Python for the command and the browser."""
