/** What site.cpp writes into names.js: for each name its module, itself, its address and its documentation. */
declare const NAMES: string[][];
