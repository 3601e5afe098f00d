#include "cli/commands.h"

int main(int argc, char** argv) { return jalad::cli::run(argc, argv); }
