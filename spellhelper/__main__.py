from spellhelper.cli import main

main()
