# Model-labelled training catalogue.
skills:
  "swiftui-views": "Build iOS screens in SwiftUI."
  "compose-ui": "Android layouts with Jetpack Compose and Material 3."
  "signing": "Fix certificates, provisioning profiles and keystores."
  "liftoff": "Upload builds to TestFlight and Google Play and manage staged rollouts. Does not handle review rejections."
  "crash-triage": "Symbolicate and triage crash reports from Crashlytics."
  "push": "Push notifications through APNs and FCM."
  "iap": "In-app purchases and subscriptions with StoreKit and Play Billing. Not for physical goods."
  "l10n": "Translate app strings and handle plurals and right-to-left languages."
  "a11y-check": "Audit screens for VoiceOver, TalkBack and contrast."
  "deeplinks": "Set up universal links and Android App Links."
  "offline-store": "Local persistence and sync with Room and Core Data."
  "maestro": "Write end-to-end UI tests as Maestro flows."
cases:
  - {query: "NavigationStack with a bottom sheet", relevant: ["swiftui-views"], group: "terse"}
  - {query: "SwiftUI settings screen", relevant: ["swiftui-views"], group: "terse"}
  - {query: "On iPhone I want a scrolling grid of recipe cards with pull to refresh.", relevant: ["swiftui-views"], group: "plain"}
  - {query: "My SwiftUI list doesn't redraw when the @State array changes.", relevant: ["swiftui-views"], group: "plain"}
  - {query: "LazyColumn with sticky headers", relevant: ["compose-ui"], group: "terse"}
  - {query: "Compose login layout", relevant: ["compose-ui"], group: "terse"}
  - {query: "Give the Pixel version a Scaffold with a floating button and a collapsing top bar.", relevant: ["compose-ui"], group: "plain"}
  - {query: "Port this XML profile layout to Jetpack Compose, with a dark theme.", relevant: ["compose-ui"], group: "plain"}
  - {query: "lost our upload .jks", relevant: ["signing"], group: "terse"}
  - {query: "provisioning profile expired", relevant: ["signing"], group: "terse"}
  - {query: "Xcode won't archive on the new Mac. It says there's no identity with a matching private key.", relevant: ["signing"], group: "plain"}
  - {query: "Our distribution certificate runs out on Friday. Renew it and update match.", relevant: ["signing"], group: "plain"}
  - {query: "get 2.4 to beta testers", relevant: ["liftoff"], group: "terse"}
  - {query: "bump the rollout to 50%", relevant: ["liftoff"], group: "terse"}
  - {query: "Ship tonight's AAB to the internal track and promote it to production on Monday.", relevant: ["liftoff"], group: "plain"}
  - {query: "Upload the release candidate to TestFlight and add the QA group.", relevant: ["liftoff"], group: "plain"}
  - {query: "Google Play rejected our build for a policy violation. Write the appeal.", relevant: [], forbidden: ["liftoff"], group: "excluded"}
  - {query: "EXC_BAD_ACCESS, only hex addresses", relevant: ["crash-triage"], group: "terse"}
  - {query: "top crashes this week", relevant: ["crash-triage"], group: "terse"}
  - {query: "Since 3.1, people on Samsung phones say the app closes itself as soon as they open it.", relevant: ["crash-triage"], group: "plain"}
  - {query: "Crashlytics is missing dSYMs for the last version, so the traces are unreadable.", relevant: ["crash-triage"], group: "plain"}
  - {query: "lock screen alerts never arrive", relevant: ["push"], group: "terse"}
  - {query: "FCM token keeps changing", relevant: ["push"], group: "terse"}
  - {query: "When someone gets a new message, their phone should buzz and show a badge even with the app closed.", relevant: ["push"], group: "plain"}
  - {query: "Notifications work in the sandbox, but production APNs answers BadDeviceToken.", relevant: ["push"], group: "plain"}
  - {query: "RevenueCat entitlement not unlocking", relevant: ["iap"], group: "terse"}
  - {query: "add a yearly subscription", relevant: ["iap"], group: "terse"}
  - {query: "A user paid for Pro, changed phones and is now back on the free tier.", relevant: ["iap"], group: "plain"}
  - {query: "Implement a seven-day trial with StoreKit 2 and check the transactions on our server.", relevant: ["iap"], group: "plain"}
  - {query: "Let people purchase physical T-shirts in the app by credit card.", relevant: [], forbidden: ["iap"], group: "excluded"}
  - {query: "add Japanese", relevant: ["l10n"], group: "terse"}
  - {query: "plurals wrong in Polish strings", relevant: ["l10n"], group: "terse"}
  - {query: "We launch in Egypt next month and everything needs to be in Arabic and mirrored.", relevant: ["l10n"], group: "plain"}
  - {query: "Translate the 40 new keys in strings.xml into French and German.", relevant: ["l10n"], group: "plain"}
  - {query: "usable for blind people?", relevant: ["a11y-check"], group: "terse"}
  - {query: "TalkBack skips the submit button", relevant: ["a11y-check"], group: "terse"}
  - {query: "A partially sighted customer can't make out our grey labels, and the icons are read aloud as just 'button'.", relevant: ["a11y-check"], group: "plain"}
  - {query: "Audit the checkout for VoiceOver focus order before we release.", relevant: ["a11y-check"], group: "plain"}
  - {query: "URL opens Safari instead", relevant: ["deeplinks"], group: "terse"}
  - {query: "assetlinks.json won't verify", relevant: ["deeplinks"], group: "terse"}
  - {query: "Tapping an invitation in an email should land you on that group's page inside the installed client.", relevant: ["deeplinks"], group: "plain"}
  - {query: "Add universal links for /recipe/* and host the association file.", relevant: ["deeplinks"], group: "plain"}
  - {query: "keep notes in airplane mode", relevant: ["offline-store"], group: "terse"}
  - {query: "Room migration 7 to 8", relevant: ["offline-store"], group: "terse"}
  - {query: "Inspectors fill in forms underground with no signal. Save them on the device and send them up later.", relevant: ["offline-store"], group: "plain"}
  - {query: "Core Data creates duplicate records after each sync with the server.", relevant: ["offline-store"], group: "plain"}
  - {query: "automate tapping through signup", relevant: ["maestro"], group: "terse"}
  - {query: "Maestro flow for checkout", relevant: ["maestro"], group: "terse"}
  - {query: "Before each release somebody clicks through login and search by hand. Script that on the emulator.", relevant: ["maestro"], group: "plain"}
  - {query: "The end-to-end test can't find the Continue button after the animation.", relevant: ["maestro"], group: "plain"}
  - {query: "Replace the expired distribution cert and then send the build to our beta group.", relevant: ["signing", "liftoff"], group: "several"}
  - {query: "Make an iPhone onboarding carousel and translate the existing text into Spanish.", relevant: ["swiftui-views", "l10n"], group: "several"}
  - {query: "Set up Firebase messaging, and get our https URLs opening in the app.", relevant: ["push", "deeplinks"], group: "several"}
  - {query: "Look at the spike in Crashlytics. Also restore purchases does nothing.", relevant: ["crash-triage", "iap"], group: "several"}
  - {query: "Build the Android basket screen, plus an automated UI run through login.", relevant: ["compose-ui", "maestro"], group: "several"}
  - {query: "design a new app icon", relevant: [], group: "none"}
  - {query: "Gradle sync takes ten minutes", relevant: [], group: "none"}
  - {query: "Read heart rate from a Bluetooth chest strap.", relevant: [], group: "none"}
  - {query: "Which keywords would lift our App Store ranking?", relevant: [], group: "none"}
  - {query: "write the backend for leaderboards", relevant: [], group: "none"}
  - {query: "We want to place virtual furniture in the room with ARKit.", relevant: [], group: "none"}
  - {query: "estimate the cost of a Flutter rewrite", relevant: [], group: "none"}
  - {query: "Show AdMob banners to free users.", relevant: [], group: "none"}
  - {query: "Korean as well", relevant: ["l10n"], history: ["Translate the app into Italian"], group: "followup"}
  - {query: "ok go to 100", relevant: ["liftoff"], history: ["Why is the keystore password rejected?", "Fixed. Roll 5.2 out to 10% on Play"], group: "followup"}
  - {query: "more spacing between them", relevant: ["swiftui-views"], history: ["Build a SwiftUI row of filter chips", "Round the corners"], group: "followup"}
  - {query: "Does the home screen work with a screen reader?", relevant: ["a11y-check"], forbidden: ["iap"], history: ["Add a monthly subscription tier"], group: "switch"}
  - {query: "Draft a contract for our freelance illustrator", relevant: [], forbidden: ["push"], history: ["APNs is returning 403", "I rotated the key"], group: "switch"}
  - {query: "all working now, cheers", relevant: [], history: ["Write the Room migration for the new column"], group: "idle"}
conversations:
  - - {"I need an iPhone profile screen with an avatar and a list of settings": swiftui-views}
    - {"iOS 17 and up": swiftui-views}
    - {"the keyboard covers the bottom field": swiftui-views}
    - {"Good. Same screen for Android now": compose-ui}
    - {"Unresolved reference: HorizontalDivider": compose-ui}
    - {"Would both of those work for someone using a screen reader?": a11y-check}
    - {"fix the first three": a11y-check}
    - {"thanks, looks great": null}
  - - {"Archive fails on CI since this morning": signing}
    - {"No profiles for 'com.example.trails' were found": signing}
    - {"yes it expired yesterday": signing}
    - {"Builds again. Get 3.2 out to the beta testers": liftoff}
    - {"internal group only": liftoff}
    - {"and 10% on Play": liftoff}
    - {"Apple rejected 3.1 under guideline 4.3, write the appeal": null}
    - {"mention that our maps are original": null}
  - - {"Crash-free users dropped to 97% after the release, what's blowing up?": crash-triage}
    - {"Android, 5.4.0": crash-triage}
    - {"is it only Samsung?": crash-triage}
    - {"So we need a proper Room migration for the new column": offline-store}
    - {"version 7 to 8, nullable text": offline-store}
    - {"People have unsynced notes. We can't wipe anything.": offline-store}
    - {"Add a UI test that makes a note, relaunches and checks it's there": maestro}
  - - {"Order updates never show up on iPhones": push}
    - {"400 BadDeviceToken": push}
    - {"it's a TestFlight build": push}
    - {"They arrive now. Next, order URLs from our emails should open the app instead of Safari": deeplinks}
    - {"shop.example.com/orders/*": deeplinks}
    - {"how long does Apple cache that file?": deeplinks}
    - {"ok, coffee time": null}
  - - {"Add a yearly plan with a free week": iap}
    - {"39.99, both stores": iap}
    - {"What happens to people on monthly who switch? I don't want them charged twice.": iap}
    - {"Now get the paywall text into Arabic and German": l10n}
    - {"informal du": l10n}
    - {"the arrow points the wrong way in Arabic": l10n}
    - {"Can you draw us a new app icon?": null}
