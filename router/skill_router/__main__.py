from skill_router.cli.main import main

raise SystemExit(main())
