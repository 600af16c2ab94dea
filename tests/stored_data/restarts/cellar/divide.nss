void main() { int n; PrintInteger(1 / n); }
