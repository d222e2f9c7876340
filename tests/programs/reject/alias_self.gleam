// error[recursive-alias] at line 2: an alias contains itself
pub type Json =
  List(Json)
