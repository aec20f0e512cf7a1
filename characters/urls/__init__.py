from characters.urls import sheets

app_name = "characters"
urlpatterns = [*sheets.urlpatterns]
