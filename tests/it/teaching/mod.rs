//! Tasks, homework and marking.

mod answers;
mod causes;
mod classes;
mod courses;
mod documents;
mod handouts;
mod homework;
mod identity;
mod journal;
mod marks;
mod reading;
mod tasks;
mod trainer;
