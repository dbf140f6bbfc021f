mod specimen;
