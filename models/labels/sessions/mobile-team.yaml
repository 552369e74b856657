# Model-labelled. A turn is [prompt, relevant ids, acceptable ids]. No skill covers opening pull requests, planning or refactoring.
skills:
  swiftui-expert: "Build and review SwiftUI views: state ownership, navigation stacks, lists, sheets and previews."
  swift-concurrency: "Use when working with async/await, actors, Sendable or the Swift 6 language mode. Trigger on compiler messages such as 'sending value risks causing data races', 'main actor-isolated property cannot be referenced', or on requests to convert completion handlers. Explains isolation first and prefers the smallest safe change over blanket annotations."
  jetpack-compose: "Jetpack Compose UI, state hoisting, Material 3 and recomposition."
  gradle-doctor: "Fix and speed up Gradle builds; version catalogs and plugin conflicts."
  expo-eas: "Expo config plugins, EAS Build, Submit and over-the-air updates."
  flutter-widgets: "Flutter layouts and state with Riverpod."
  fastlane: "Automate builds, screenshots and uploads with fastlane lanes."
  revenuecat: "RevenueCat offerings, entitlements, paywalls and restoring purchases."
  firebase-crashlytics: "Fetch and analyse Crashlytics reports; upload symbols."
  maestro-flows: "Write and run Maestro end-to-end flows."
  room-db: "Room entities, DAOs and schema migrations on Android."
  mapbox-mobile: "Mapbox maps, annotations, clustering and offline regions."
  figma-to-native: "Implement a Figma design as native UI."
  linear-cli: "Work with Linear issues from the command line."
  supabase: "Supabase auth, storage, row level security and edge functions."
  code-signing: "Certificates, provisioning profiles, entitlements and keystores."
  store-review: "Prepare for App Store and Play review and answer rejections: guidelines, privacy labels, permission strings."
  store-listing: "App store optimisation: titles, keywords, descriptions and screenshot captions."
  push-notifications: "Remote and local notifications on iOS and Android, from tokens to tap handling."
  deep-links: "Universal links, app links and routing into a screen."
  offline-sync: "Design local-first data: outboxes, conflict resolution and background sync."
  app-perf: "Profile launch time, dropped frames, memory and battery. Use when the user says the app is slow, janky, laggy, hot or hungry, or that scrolling stutters. Always measures on a release build before and after, and reports the numbers with the device they came from rather than guessing from the source."
  mobile-a11y: "VoiceOver, TalkBack, large text and touch target checks."
  localize: "Extract strings, handle plurals and right-to-left layouts, add languages."
  motion: "Springs, transitions, gestures and haptics that feel right."
  screen-polish: "Improve the visual design of a screen: hierarchy, spacing, empty states, dark mode."
  simulator-driver: "Boot a simulator or emulator, tap through the app and capture screenshots."
  mobile-security: "Audit token storage, transport security and data leakage in apps."
  home-widgets: "Home screen widgets and Live Activities."
  bug-hunt: "MUST use for any crash or wrong behaviour. Reproduce, isolate, then fix."
  unit-tests: "Write focused unit tests with fakes."
  smart-commit: "Stage related changes and write conventional commit messages."
  second-look: "Review changed code for defects before it is merged."
  pr-comments: "Address feedback left on a pull request."
  ci-medic: "Diagnose failed CI runs."
  release-train: "Cut a release branch, bump version and build numbers, write release notes."
  ideate: "Explore a feature idea through questions and alternatives."
  explain-code: "Walk through how existing code works."
  worktrees: "Set up git worktrees for parallel branches."
  context-dump: "Save progress so a new session can pick up."
  wordpress-themes: "Block themes for WordPress."
  solidity-audit: "Find flaws in smart contracts."
  latex-papers: "Typeset academic papers."
  event-taxonomy: "Decide which analytics events to track and how to name them."
sessions:
  - - ["build the trip detail screen in swiftui, header photo, list of stops, edit opens a sheet", [swiftui-expert], [screen-polish]]
    - ["stops come from TripStore", [], []]
    - ["km not miles", [], []]
    - ["TripStore.swift:58:14: error: sending 'self.cache' risks causing data races", [swift-concurrency], [bug-hunt]]
    - ["builds", [], []]
    - ["run it on the small iphone sim and show me", [simulator-driver], []]
    - ["hm looks kind of cheap, everything is the same weight and crammed", [screen-polish], [swiftui-expert]]
    - ["yes like that", [], []]
    - ["commit", [smart-commit], []]
    - ["open a pr", [], []]
  - - ["whats the top crash in crashlytics for 4.2", [firebase-crashlytics], [bug-hunt]]
    - ["android", [], []]
    - ["java.lang.IllegalStateException: Room cannot verify the data integrity. Looks like you've changed schema but forgot to update the version number.", [room-db, bug-hunt], []]
    - ["no we cant wipe peoples data", [], [room-db]]
    - ["default null", [], []]
    - ["cover the mapper with some tests while ur there", [unit-tests], []]
    - ["get 4.2.1 ready, numbers and notes", [release-train], []]
    - ["just say stability fixes", [], []]
  - - ["Guideline 5.1.1(v) - Data Collection and Storage\nThe app supports account creation but does not include an option to initiate account deletion.\n\nugh", [store-review], []]
    - ["bottom of settings, red", [], []]
    - ["needs a supabase edge function that removes the user and their photos", [supabase], []]
    - ["immediately, no grace period", [], []]
    - ["change Delete to Delete account", [], []]
    - ["ill reply to apple myself", [], []]
    - ["check over the branch, i cant afford another round", [second-look], [store-review]]
    - ["ignore the nit", [], []]
  - - ["feed stutters horribly on older pixels when you fling it", [app-perf], [jetpack-compose, bug-hunt]]
    - ["release build too yes", [], [app-perf]]
    - ["try it", [], []]
    - ["way smoother", [], []]
    - ["that viewmodel is 900 lines, split it up", [], []]
    - ["keep them in the same package", [], []]
    - ["add a compose filter chip row on top, state should survive rotation", [jetpack-compose], []]
    - ["All, Hikes, Rides", [], []]
    - ["save this as two commits, perf and the rest", [smart-commit], []]
  - - ["we want people to come back more. streaks? weekly recap? idk, think with me", [ideate], []]
    - ["most go out on weekends only", [], [ideate]]
    - ["recap then", [], []]
    - ["write out an implementation plan", [], []]
    - ["do step 1", [], []]
    - ["sunday 6pm they get a notification and tapping opens the recap", [push-notifications], [deep-links]]
    - ["local time", [], []]
    - ["no emoji in it", [], []]
    - ["what should we be tracking to know if this works, and named how", [event-taxonomy], []]
  - - ["add a yearly package with 7 day trial to the revenuecat paywall", [revenuecat], []]
    - ["entitlement is called plus", [], [revenuecat]]
    - ["move the terms link down a bit", [], []]
    - ["restore says success but everything stays locked until you kill the app", [revenuecat, bug-hunt], []]
    - ["yep that was it", [], []]
    - ["the review prompt should only show after the third trip", [], []]
    - ["and never on the paywall", [], []]
    - ["push it", [], [smart-commit]]
  - - ["error: Provisioning profile \"Trails AppStore\" doesn't include the com.apple.developer.associated-domains entitlement", [code-signing], [deep-links, bug-hunt]]
    - ["i regenerated it, try again", [], [code-signing]]
    - ["example.org/t/123 still opens safari instead of the app", [deep-links], [bug-hunt]]
    - ["web team owns that file, ill ping them", [], []]
    - ["meanwhile make a fastlane lane that builds and sends to testflight", [fastlane], [code-signing]]
    - ["call it beta", [], []]
    - ["internal group only", [], [fastlane]]
    - ["ok uploaded fine", [], []]
  - - ["we're launching in germany and egypt, half the text is still hardcoded", [localize], []]
    - ["dont translate the brand name", [], [localize]]
    - ["how many were there", [], []]
    - ["blind user wrote in that the record button just reads as 'button'. go over that whole screen", [mobile-a11y], []]
    - ["Start recording", [], []]
    - ["nobody finds us when searching hiking tracker, redo the subtitle and keywords", [store-listing], []]
    - ["second one", [], []]
    - ["remove the old flutter prototype dir too", [], []]
  - - ["how does a recorded trip get to the server at the moment", [explain-code], [offline-sync]]
    - ["so with no signal its just lost??", [], [explain-code, offline-sync]]
    - ["ok it must queue up and go later, and cope with edits from two phones", [offline-sync], []]
    - ["newest wins", [], [offline-sync]]
    - ["little cloud icon on the pending ones", [], []]
    - ["smaller", [], []]
    - ["also let them download the mapbox tiles around a route", [mapbox-mobile], [offline-sync]]
    - ["wifi only by default", [], []]
    - ["context is nearly full, write down where we are", [context-dump], []]
  - - ["grab MOB-311 from linear", [linear-cli], []]
    - ["do it in a separate checkout so my current stuff isnt disturbed", [worktrees], []]
    - ["heres the frame https://example.org/figma/onboarding?node-id=4-12 match it", [figma-to-native], [swiftui-expert, jetpack-compose]]
    - ["figma says 14 but use 16, design agreed", [], [figma-to-native]]
    - ["cards should follow your finger and bounce back with a little tick", [motion], []]
    - ["perfect", [], []]
    - ["maestro flow for the whole onboarding pls", [maestro-flows], []]
    - ["skip the login part", [], []]
    - ["move the ticket to in review", [linear-cli], []]
  - - ["Execution failed for task ':app:checkDebugDuplicateClasses'.\n> Duplicate class kotlin.collections.jdk8.CollectionsJDK8Kt found in modules kotlin-stdlib-1.9.0 and kotlin-stdlib-jdk8-1.6.21", [gradle-doctor], [bug-hunt]]
    - ["BUILD SUCCESSFUL in 48s", [], []]
    - ["check is still red on github tho", [ci-medic], [gradle-doctor]]
    - ["17", [], []]
    - ["This coroutine is launched in GlobalScope and will outlive the screen. Consider viewModelScope.", [pr-comments], []]
    - ["the other comment i already answered", [], []]
    - ["amend that in", [smart-commit], []]
    - ["lunch, brb", [], []]
  - - ["in the guides app (expo one) change the support phone number", [], []]
    - ["its in constants", [], []]
    - ["can we get that out as an eas update without going thru the store", [expo-eas], []]
    - ["production channel", [], [expo-eas]]
    - ["add a Notifications row in settings, just a placeholder for now", [], []]
    - ["above Language", [], []]
    - ["and show the build number in the footer", [], []]
    - ["thats enough", [], []]
  - - ["are we keeping the login token anywhere a stolen phone or a backup would give it up", [mobile-security], []]
    - ["move it, and dont log everyone out", [], [mobile-security]]
    - ["delete the old key after", [], []]
    - ["those auth callbacks are a pyramid, convert to async await", [swift-concurrency], []]
    - ["min is ios 16", [], []]
    - ["no tests needed for that", [], []]
    - ["what was the last commit about", [], []]
  - - ["show distance and time on the lock screen while recording, dynamic island too", [home-widgets], [swiftui-expert]]
    - ["no map in it", [], []]
    - ["one decimal", [], []]
    - ["timer jumps back to zero when i pause and resume", [bug-hunt], [home-widgets]]
    - ["still does it", [bug-hunt], []]
    - ["there", [], []]
    - ["rename LinkRow to StopRow", [], []]
    - ["the release is tuesday so leave it behind the flag", [], []]
    - ["lgtm commit and make the PR", [smart-commit], []]
  - - ["add a Report a crash option to the trail hazards list, as in bike crash", [], []]
    - ["between Flooding and Fallen tree", [], []]
    - ["use the warning triangle", [], []]
    - ["reviews under a trail should show newest first", [], []]
    - ["cap at 20", [], []]
    - ["testers say an hour of recording eats 35% battery", [app-perf], [bug-hunt]]
    - ["every 5 sec is ok", [], []]
    - ["update the readme setup section, its ancient", [], []]
