// What it costs to start any program that is linked with the C++ library.
int main() { return 0; }
