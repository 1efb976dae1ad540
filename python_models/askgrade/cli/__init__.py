"""The `askgrade` command. Each subcommand imports its work only when it runs, to start fast."""
