package dev.payonce.payment;

/** Where a request was read. The machine never looks into it, and only keeps it for the request's dead letter. */
public interface Place {}
