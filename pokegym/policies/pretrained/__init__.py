"""The published networks, which play without torch."""
