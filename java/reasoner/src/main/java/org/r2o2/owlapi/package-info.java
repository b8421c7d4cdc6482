/**
 * The boundary to the OWL API: conversion between its objects and interned terms, fresh entities,
 * and the calls that differ between its versions 4 and 5.
 */
package org.r2o2.owlapi;
