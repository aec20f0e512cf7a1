from characters.urls import sheets, transfer

app_name = "characters"
urlpatterns = [*sheets.urlpatterns, *transfer.urlpatterns]
