name: A plan that fails before its first step still has its plan frame
basis: {policy: "Every stream that is no duplicate has the same opening"}
requires: [extended-frames]
files:
  agents/planner.md: "---\nsteps: 3\n---\nPlan, with no model.\n"
steps:
  - plan: {question: Hello}
    events: [session, plan, error]
