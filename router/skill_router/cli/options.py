"""The options that say which skills a command works on, and the router that they describe."""

from argparse import ArgumentParser, Namespace

from skill_router.router import Router


def add_library_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--skills",
        nargs="+",
        action="extend",
        metavar="PATH",
        help="folders, skill files or manifests (default: the usual folders)",
    )
    parser.add_argument("--builtin", action="store_true", help="add the built-in skills")
    parser.add_argument("--config", metavar="FILE", help="a config file")
    parser.add_argument("--model", metavar="NAME_OR_FOLDER", help="any sentence-transformers model")


def open_router(arguments: Namespace) -> Router:
    if arguments.skills:
        return Router.from_paths(
            arguments.skills, config=arguments.config, builtin=arguments.builtin, model=arguments.model
        )
    return Router.discover(builtin=arguments.builtin, model=arguments.model)
