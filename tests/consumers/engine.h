#pragma once

/// Calls Lanewise as an engine would, prints what it got, and tells whether all was right.
bool run_engine();
