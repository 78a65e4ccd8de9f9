from bot.terminal.main import main

main()
