#include "engine.h"

int main() { return run_engine() ? 0 : 1; }
