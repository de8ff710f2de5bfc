from ovon.cli import main

main(prog_name="ovon")
