void main() { PrintString("and arrives"); }
