# Needs the CI/CD variable ASSAY_REPOSITORY, the git URL of Assay.
# The variable ASSAY_REF pins a tag, branch or commit.
assay:
  image: debian:12
  timeout: 20m
  variables:
    ASSAY_RESULTS: assay-results
    # Install or build your program in before_script. Assay starts it as assay.yaml says, #if a2a http command plan
    # and runs the folders scenarios and regressions. #if a2a http command plan
    ASSAY_CHECK: "true" #if a2a
    # ASSAY_CHECK_ARGUMENTS: --profile=known-failures.yaml #if a2a
    ASSAY_BUNDLED: "true" #if plan reference
    ASSAY_PATHS: scenarios #if reference
    # Build your gateway in before_script, and name it here. Without that, the reference gateway is judged. #if reference
    # ASSAY_GATEWAY_CMD: node "$CI_PROJECT_DIR/dist/index.js" #if reference
    # ASSAY_PROFILE: contract #if plan reference
  script:
    - apt-get update -qq
    - apt-get install -y -qq --no-install-recommends ca-certificates gcc git libc6-dev make
    - git init -q .assay
    - git -C .assay fetch -q --depth 1 -- "${ASSAY_REPOSITORY:?set it to the git URL of Assay}" "${ASSAY_REF:-HEAD}"
    - git -C .assay checkout -q FETCH_HEAD
    - make -s -C .assay setup all
    - PATH=$PWD/.assay/build:$PATH .assay/ci/action/judge
  artifacts:
    when: always
    paths: [assay-results]
    reports:
      junit: [assay-results/junit.xml, assay-results/*/junit.xml]
