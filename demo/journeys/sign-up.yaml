name: sign-up
tags: [onboarding]
steps:
  - goto: /sign-up.html
  - fill: { target: Full name, value: Ada Greene }
  - fill: { target: Email, value: "ada-${UNIQUE}@example.com" }
  - click: Suggest a password
  - fill: { target: Password, value: "moss-and-${UNIQUE}" }
  - fill: { target: Invite code, value: SPRING }
  - click: Apply
  - click: I accept the club rules
  - click: Join for free
  - expect: Welcome to the club
